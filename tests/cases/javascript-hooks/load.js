require.context("./pages", false); // imports: pages/home.js; references: pages/home.js::home
export const open = (name) => import(`./pages/${name}.js`); // imports: pages/home.js
export const take = (name) => require("./pages/" + name); // references: pages/home.js::home
new Worker(new URL("./pages/home.js", import.meta.url)); // imports: pages/home.js
