import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const api = "http://127.0.0.1:8000";

export default defineConfig({
  plugins: [react()],
  build: {
    rolldownOptions: { input: ["index.html", "docs.html"] },
    // Plotly and Swagger UI are large, and each loads only where it is used.
    chunkSizeWarningLimit: 1700,
    // The content security policy admits no font from a data: URL.
    assetsInlineLimit: 0,
  },
  server: { proxy: { "/api": api, "/openapi.json": api } },
  test: { include: ["src/**/*.test.ts"] },
});
