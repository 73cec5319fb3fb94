import "./engine";
import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { startSharing } from "./share/address";
import { Shell } from "./shell/Shell";

startSharing().finally(() => {
  const app = document.getElementById("app") as HTMLElement;
  app.replaceChildren();
  render(<Shell />, app);
});
