import { useEffect, useRef, useState } from "react";

import { Failure } from "../shared/States";
import type { Figure } from "./figure";
import { loadPlotly } from "./plotly";

interface Props {
  figure: Figure;
  label: string;
  /** The reader's zoom outlasts new data for as long as this stays the same. */
  revision: string;
}

export function Chart({ figure, label, revision }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<Error | null>(null);

  useEffect(() => {
    const element = container.current!;
    let current = true;
    loadPlotly()
      .then(async (Plotly) => {
        if (!current) return;
        // A copy, because Plotly writes the reader's zoom into the layout that it is given.
        const layout = { ...structuredClone(figure.layout), uirevision: revision };
        // On a touch screen, a drag has to scroll the page.
        if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
        await Plotly.react(element, figure.data, layout, {
          displayModeBar: false,
          responsive: true,
        });
        element.dataset.drawn = "";
      })
      .catch(() => setError(new Error("The chart could not be drawn. Reload the page.")));
    return () => {
      current = false;
    };
  }, [figure, revision]);

  useEffect(() => {
    const element = container.current!;
    return () => void loadPlotly().then((Plotly) => element.isConnected || Plotly.purge(element));
  }, []);

  return (
    <>
      <Failure error={error} />
      <div ref={container} role="img" aria-label={label} style={{ height: figure.layout.height }} />
    </>
  );
}
