import { createTheme, type CSSVariablesResolver } from "@mantine/core";

export const FONT = '"Inter Variable", Inter, Helvetica, Arial, sans-serif';

export const theme = createTheme({
  fontFamily: FONT,
  primaryColor: "indigo",
  primaryShade: { light: 8, dark: 8 },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.65rem" }, h2: { fontSize: "1.1rem" }, h3: { fontSize: "1rem" } },
  },
  colors: {
    // prettier-ignore
    dark: ["#e3e6ec", "#c3c8d3", "#a0a7b6", "#6d7486", "#3a4050", "#2c3140", "#1d212b", "#14171f", "#101219", "#0b0d12"],
  },
  components: {
    Paper: { defaultProps: { withBorder: true, p: "md", className: "card" } },
    Badge: { defaultProps: { tt: "none", fw: 550 } },
  },
});

/** Mantine's own dimmed text falls short of the WCAG contrast ratio. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#565e6c",
    "--mantine-color-placeholder": "#6b7280",
    "--mantine-color-error": "#c92a2a",
    "--page": "#f6f7f9",
    "--card": "#ffffff",
    "--line": "#e2e5ea",
    "--tint": "#eef1fd",
    "--well": "#e2e5ea",
  },
  dark: {
    "--mantine-color-placeholder": "#8f97a8",
    "--mantine-color-error": "#ff8787",
    "--mantine-color-anchor": "#91a7ff",
    "--page": "#101219",
    "--card": "#181b24",
    "--line": "#2c3140",
    "--tint": "#1c2340",
    "--well": "#1a1d27",
  },
});
