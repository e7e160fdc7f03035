// Says why no machine can run here. It is no module, since a page opened from a folder loads none.

if (location.protocol === "file:") {
  for (const player of document.querySelectorAll("iskra-machine")) {
    player.setAttribute("data-state", "failed");
    player.querySelector("[data-action=retry]")?.setAttribute("hidden", "");
    const failure = player.querySelector("[data-failure-text]");
    failure?.append(failure.getAttribute("data-from-file") ?? "");
  }
}
