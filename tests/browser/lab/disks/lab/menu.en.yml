МЕНЮ: Menu
ЧТО ЗАГРУЗИТЬ: What to load
