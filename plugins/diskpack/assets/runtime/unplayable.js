// Says why no machine can run here. It is no module, since a page opened from a folder loads none.

if (location.protocol === "file:") {
  for (const player of document.querySelectorAll("iskra-machine")) {
    player.setAttribute("data-state", "failed");
    player.querySelector("[data-action=retry]")?.setAttribute("hidden", "");
    player
      .querySelector("[data-failure-text]")
      ?.append(
        "A browser will not run the machine from a file. Serve the site over HTTP: " +
          "run “python -m http.server” in its folder, or “mkdocs serve”, and open the address shown.",
      );
  }
}
