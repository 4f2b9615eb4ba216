import { useQueryClient } from "@tanstack/react-query";
import { useCallback, useEffect, useState } from "react";
import { NavigationType, useLocation, useNavigate, useNavigationType } from "react-router";

import { adviceQuery, submitAdvice } from "../../../shared/advice/queries";
import type { Advice, AdviceRequest } from "../../../shared/advice/types";
import { tidy } from "../request";

const PAUSE_IN_TYPING_MS = 200;

interface Edit {
  request: AdviceRequest;
  error?: Error;
  /** The id of the advice that answers it. */
  answer?: string;
}

/**
 * A changed question is new advice, which takes the place of this one in the address, so that the
 * link is always of what is on the page. Back leads to the advice that was first opened.
 */
export function useWhatIf(advice: Advice) {
  const queries = useQueryClient();
  const navigate = useNavigate();
  const wentBack = useNavigationType() === NavigationType.Pop;
  const isChanged = useLocation().state === "changed";
  const [edit, setEdit] = useState<Edit>();
  const [seen, setSeen] = useState(advice.id);
  if (seen !== advice.id) {
    setSeen(advice.id);
    if (wentBack || edit?.answer === advice.id) setEdit(undefined);
  }

  const asked = edit && !edit.answer && !edit.error ? edit.request : undefined;
  useEffect(() => {
    if (!asked) return;
    let current = true;
    const ask = async () => {
      try {
        // A synthesis takes minutes, so none is queued for a figure that is only being tried.
        const answer = await submitAdvice({ ...tidy(asked), synthesize: false });
        if (!current) return;
        queries.setQueryData(adviceQuery(answer.id).queryKey, answer);
        setEdit({ request: asked, answer: answer.id });
        const options = { replace: isChanged, state: "changed", preventScrollReset: true };
        await navigate(`/a/${answer.id}`, options);
      } catch (error) {
        if (current) setEdit({ request: asked, error: error as Error });
      }
    };
    const timer = setTimeout(() => void ask(), PAUSE_IN_TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [asked, isChanged, navigate, queries]);

  const change = useCallback(
    (changes: Partial<AdviceRequest>) =>
      setEdit((now) => ({ request: { ...(now?.request ?? advice.request), ...changes } })),
    [advice.request],
  );
  return {
    request: edit?.request ?? advice.request,
    change,
    /** The controls stay, with their focus, while a changed question waits for its runs. */
    isInUse: isChanged || edit !== undefined,
    error: edit?.error ?? null,
    /** The answer on the page is not yet the one to `request`. */
    isBehind: edit !== undefined,
  };
}

export type WhatIf = ReturnType<typeof useWhatIf>;
