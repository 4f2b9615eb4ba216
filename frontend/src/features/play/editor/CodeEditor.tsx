import { indentWithTab } from "@codemirror/commands";
import { indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import { python } from "@codemirror/legacy-modes/mode/python";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { verilog } from "@codemirror/legacy-modes/mode/verilog";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec, type Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { useEffect, useEffectEvent, useRef } from "react";

import type { Diagnostic } from "../queries";

const LANGUAGES = [
  { suffix: /\.s?vh?$/i, mode: verilog, indent: 2 },
  { suffix: /\.py$/i, mode: python, indent: 4 },
  { suffix: /\.toml$/i, mode: toml, indent: 2 },
  // Assembly here goes through the C preprocessor, and has C's comments.
  { suffix: /\.(c|h|s|inc)$/i, mode: c, indent: 4 },
].map((each) => ({ ...each, language: StreamLanguage.define(each.mode) }));

/** Marks a change that came from the page, and so need not be reported to it. */
const fromOutside = Annotation.define<boolean>();

/** A place to show. A new object moves the cursor there, even if the place is the same. */
export type Spot = Pick<Diagnostic, "file" | "line" | "column">;

interface Props {
  path: string;
  text: string;
  readOnly: boolean;
  /** Those of this file. */
  diagnostics: Diagnostic[];
  spot?: Spot;
  onChange: (path: string, text: string) => void;
}

/** The word at that column, or else the whole line. */
function range(doc: Text, { line, column }: Spot) {
  const { from, to, text } = doc.line(Math.min(line ?? 1, doc.lines));
  const word = column && /^(\w+|\S)/.exec(text.slice(column - 1));
  if (word) return { from: from + column - 1, to: from + column - 1 + word[0].length };
  return { from: to - text.trimStart().length, to };
}

/** Each file keeps its own cursor, marks and history of edits. */
export function CodeEditor({ path, text, readOnly, diagnostics, spot, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const states = useRef(new Map<string, EditorState>());
  const marked = useRef(new Map<string, string>());
  const report = useEffectEvent(onChange);
  const key = `${readOnly} ${path}`;

  const newState = useEffectEvent(() => {
    const kind = LANGUAGES.find(({ suffix }) => suffix.test(path));
    return EditorState.create({
      doc: text,
      extensions: [
        // The page acts on this key. The editor must not add a line for it too.
        Prec.highest(
          keymap.of(["Mod-Enter", "Ctrl-Enter"].map((key) => ({ key, run: () => true }))),
        ),
        basicSetup,
        keymap.of([indentWithTab]),
        lintGutter(),
        syntaxHighlighting(classHighlighter),
        kind ? [kind.language, indentUnit.of(" ".repeat(kind.indent))] : [],
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            report(path, state.doc.toString());
        }),
      ],
    });
  });

  useEffect(() => {
    const created = (view.current = new EditorView({ parent: parent.current! }));
    return () => created.destroy();
  }, []);

  useEffect(() => {
    const [editor, kept] = [view.current!, states.current];
    editor.setState(kept.get(key) ?? newState());
    editor.dispatch({ effects: EditorView.scrollIntoView(editor.state.selection.main.head) });
    return () => void kept.set(key, editor.state);
  }, [key]);

  useEffect(() => {
    const editor = view.current!;
    if (editor.state.doc.toString() === text) return;
    const { anchor } = editor.state.selection.main;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: text },
      selection: { anchor: Math.min(anchor, editor.state.toText(text).length) },
      annotations: fromOutside.of(true),
    });
    marked.current.delete(key);
  }, [key, text]);

  // Only when they change, since the editor moves its marks along with what is typed.
  useEffect(() => {
    const [editor, signature] = [view.current!, JSON.stringify(diagnostics)];
    if (marked.current.get(key) === signature) return;
    marked.current.set(key, signature);
    const marks = diagnostics.map(({ severity = "error", message, ...place }) => ({
      ...range(editor.state.doc, place),
      ...{ severity, message },
    }));
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [key, text, diagnostics]);

  const shown = useRef<Spot>(undefined);
  useEffect(() => {
    if (spot?.file !== path || spot === shown.current) return;
    shown.current = spot;
    const editor = view.current!;
    const { from } = range(editor.state.doc, spot);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    editor.dispatch({ selection: { anchor: from }, effects });
    editor.focus();
  }, [path, spot]);

  return <div ref={parent} className="code-editor" />;
}
