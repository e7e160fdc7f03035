10 PRINT "КОСТИ"
20 INPUT "СКОЛЬКО ГРАНЕЙ",N
30 IF N=0 THEN 60
40 PRINT "ВЫПАЛО";INT(RND(1)*N)+1
50 GOTO 20
60 PRINT "КОНЕЦ"
