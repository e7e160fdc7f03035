10 PRINT "МЕНЮ"
20 INPUT "ЧТО ЗАГРУЗИТЬ",A
30 LOAD DC F "DICE"
