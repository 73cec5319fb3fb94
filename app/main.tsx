import "./engine";
import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { Shell } from "./shell/Shell";

render(<Shell />, document.getElementById("app") as HTMLElement);
