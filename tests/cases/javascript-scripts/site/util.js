function greet() {}

var Menu = (function () {
  function open() {}
  return { open: open };
})();
