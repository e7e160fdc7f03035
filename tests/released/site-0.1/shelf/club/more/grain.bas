10 INPUT "σλομψλο  ποσερτψ",S
20 IF S=0 THEN 70
30 PRINT "λςωσω σÿεμι";INT(RND(1)*S);"βυϋεμεκ"
40 PRINTUSING 50,S
50 %ποσερξο ### αλςοχ
60 GOTO 10
70 END
80 DEFFN'0
90 PRINT "ξετ":RETURN
