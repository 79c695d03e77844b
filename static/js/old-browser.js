// Shows a warning in browsers too old for the site. They may not read our style sheets, so it uses ES5 and inline
// styles.
// biome-ignore-all lint/complexity: ES5
(function () {
  var note = document.getElementById("too-old");
  var isSupported = window.HTMLDialogElement && "structuredClone" in window && CSS.supports("height", "1dvh");
  if (isSupported || !note) return;
  note.style.cssText =
    "position:fixed;top:0;right:0;bottom:0;left:0;z-index:9999;overflow:auto;padding:8%;" +
    "background:#fff;color:#000;font:22px/1.4 sans-serif";
  note.removeAttribute("hidden");
})();
