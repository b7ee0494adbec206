// Users' text reaches the page only as text nodes, attributes and canvas text. Nothing here writes HTML.

import { render } from "preact";
import { connect } from "./data/store.js";
import { App } from "./ui/App.jsx";
import "./styles/theme.css";
import "./styles/frame.css";
import "./styles/controls.css";
import "./styles/panel.css";
import "./styles/pictures.css";

connect();
render(<App />, document.getElementById("app"));
