"use strict";
(function(){(function(){var t=document.getElementById("too-old"),o=window.HTMLDialogElement&&"structuredClone"in window&&CSS.supports("height","1dvh");o||!t||(t.style.cssText="position:fixed;top:0;right:0;bottom:0;left:0;z-index:9999;overflow:auto;padding:8%;background:#fff;color:#000;font:22px/1.4 sans-serif",t.removeAttribute("hidden"))})();})();
