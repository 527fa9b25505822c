// Defines <idlewild-scene>. It needs the folder `lib` and `idlewild.wasm` beside it.

export { IdlewildScene } from "./lib/element.js";
