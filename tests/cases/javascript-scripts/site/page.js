greet(); // calls: site/util.js::greet; never: admin/util.js::greet
Menu.open(); // calls: site/util.js::Menu.open
hidden(); // never: site/module.js::hidden; unresolved: hidden
document.querySelector("a"); // external: document.querySelector
