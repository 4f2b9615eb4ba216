import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { adviceQuery, submitAdvice } from "../../shared/advice/queries";

/** Submits a request, and opens its page. */
export function useAsk() {
  const queries = useQueryClient();
  const navigate = useNavigate();
  return useMutation({
    mutationFn: submitAdvice,
    onSuccess: (advice) => {
      queries.setQueryData(adviceQuery(advice.id).queryKey, advice);
      return navigate(`/a/${advice.id}`);
    },
  });
}
