import type { Field } from "./columns";
import type { Entry } from "./entries";

export interface Sheet {
  title: string;
  fields: Field[];
  entries: Entry[];
  /** How the figures were obtained. */
  note: string;
  link: string;
}

const cells = ({ fields, entries }: Sheet) => [
  fields.map((field) => field.heading),
  ...entries.map((entry) => fields.map((field) => field.text(entry))),
];

const escapeMarkdown = (text: string) => text.replace(/[\\`*_[\]<>|#&~$!]/g, "\\$&");

export function toMarkdown(sheet: Sheet) {
  const [head, ...body] = cells(sheet).map((row) => `| ${row.map(escapeMarkdown).join(" | ")} |`);
  const rule = `|${sheet.fields.map(({ numeric }) => (numeric ? "---:" : "---")).join("|")}|`;
  const [title, note] = [sheet.title, sheet.note].map(escapeMarkdown);
  return [`### ${title}`, "", head, rule, ...body, "", `${note} Source: <${sheet.link}>`, ""].join(
    "\n",
  );
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "×": "$\\times$",
  "·": "$\\cdot$",
  "–": "--",
};

const escapeLatex = (text: string) =>
  text.replace(/[\\~^<>|×·–&%$#_{}]/g, (symbol) => LATEX[symbol] ?? `\\${symbol}`);

export function toLatex(sheet: Sheet) {
  const [head, ...body] = cells(sheet).map(
    (row) => `      ${row.map(escapeLatex).join(" & ")} \\\\`,
  );
  return [
    `% From ${sheet.link}`,
    "% Needs \\usepackage{adjustbox,booktabs}",
    "\\begin{table*}",
    "  \\centering",
    `  \\caption{${escapeLatex(sheet.title)}}`,
    "  \\begin{adjustbox}{max width=\\linewidth}",
    `    \\begin{tabular}{${sheet.fields.map(({ numeric }) => (numeric ? "r" : "l")).join("")}}`,
    "      \\toprule",
    head,
    "      \\midrule",
    ...body,
    "      \\bottomrule",
    "    \\end{tabular}",
    "  \\end{adjustbox}",
    `  \\par\\smallskip{\\footnotesize ${escapeLatex(sheet.note)}\\par}`,
    "\\end{table*}",
    "",
  ].join("\n");
}
