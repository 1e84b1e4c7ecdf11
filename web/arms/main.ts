// Loads the game, and explains in the page when it cannot start.

import "./screens/style/index.css";

import("./start.tsx")
  .then(({ start }) => start())
  .catch((error: unknown) => {
    // The translations are part of what failed to load.
    const message = document.createElement("p");
    message.className = "card sorry";
    message.role = "alert";
    message.textContent = `ODD ARMS could not load (${error}). Check your connection, then reload.`;
    document.querySelector("#screens")?.replaceChildren(message);
  });
