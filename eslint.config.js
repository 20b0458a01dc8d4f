import js from "@eslint/js";

export default [
  { ignores: [".venv/"] },
  js.configs.recommended,
  // tsc knows the browser's names, and checks that each is defined.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 170] } },
];
