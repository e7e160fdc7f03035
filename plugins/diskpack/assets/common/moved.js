// Goes on to a page's new address. Unlike a refresh, it keeps a line's anchor, a seed or a shared game.

location.replace(document.currentScript?.dataset.to + location.search + location.hash);
