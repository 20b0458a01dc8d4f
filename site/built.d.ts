// What scripts/build_site.py adds to the site's own files.

declare const VERSION: string;
declare const FILES: string[];

declare module "*/sizes.js" {
  const sizes: Record<string, number>;
  export default sizes;
}
declare module "*/pyodide.js" {
  export function loadPyodide(options: object): Promise<any>;
}
declare module "*/pyodide.asm.js" {
  const createPyodideModule: unknown;
  export default createPyodideModule;
}
