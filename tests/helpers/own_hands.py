"""A small NetSchafkopf log, written for the tests. The seats move on after each hand."""

LOG = """\
Wirtshaus
gespielt von Resi am 01.02.25 mit Version 8.00, Update 07.09.20.

Geber: <b>Sepp
        Resi hat: EO GO HO EU HA HZ EA G7
   Max Huber hat: SO H7 EZ EK GA GZ S7 S8
        Jörg hat: GU H8 E9 E8 GK G9 SA S9
     <b>Sepp hat: HU SU HK H9 E7 G8 SZ SK
Resi spielt Mit der Grün-Ass
        Resi spielt aus: EO H7 H8 H9
        Resi spielt aus: GO SO GU HK
        Resi spielt aus: HZ EZ E8 SU
     <b>Sepp spielt aus: G8 G7 GA G9
   Max Huber spielt aus: S7 SA SZ HA
        Resi spielt aus: HO GZ E9 HU
        Resi spielt aus: EA EK S9 E7
        Resi spielt aus: EU S8 GK SK
Du gewinnst das Rufspiel: Mit der Grün-Ass mit Max Huber. Die
Gegner haben 22 Augen
Das Rufspiel kostet 20 Punkte. Mit Schneider 25 Punkte. Mit 5
Laufenden 50 Punkte. 1 mal aufgedoppelt 100 Punkte.
Spiel    Preis    Max Huber         Jörg      <b>Sepp         Resi    Stock
    1      100         +100         -100         -100         +100        0

Geber: Resi
Spielart: Schieber
   Max Huber hat: HO SO EU GU HU SU HA HZ
        Jörg hat: EA EZ EK E9 E8 E7 HK H9
     <b>Sepp hat: GA GZ GK G9 G8 G7 H8 H7
        Resi hat: SA SZ SK S9 S8 S7 DU DU
Es wurde zusammengeworfen.
Spiel    Preis    Max Huber         Jörg      <b>Sepp         Resi    Stock
    2        0         +100         -100         -100         +100        0

Geber: Max Huber
        Jörg hat: EU GU EA EZ GA S9
     <b>Sepp hat: HU EK GZ GK HA HZ
        Resi hat: SU EO G9 SA SZ HK
   Max Huber hat: E9 GO HO H9 SK SO
Jörg spielt Wenz
        Jörg spielt aus: EU HU SU H9
        Jörg spielt aus: EA EK EO E9
        Jörg spielt aus: GA GK G9 GO
        Jörg spielt aus: S9 HA SA SK
        Resi spielt aus: SZ SO GU HZ
        Jörg spielt aus: EZ GZ HK HO
Jörg gewinnt den Wenz. Die Gegner haben 26 Augen
Das Einzelspiel kostet 40 Punkte. Mit Schneider 45 Punkte.
Spiel    Preis    Max Huber         Jörg      <b>Sepp         Resi    Stock
    3       45          +55          +35         -145          +55        0
"""

# A hand as other programs write it, and what the four seats held.
LINE = (
    "Rufspiel Blaue von 1: so h9 ha h8 ga g7 g8 g9 s8 sa sz s7 eu h7 hu ez "
    "go eo hk s9 gu e7 e9 ho su hz ek gk sk ea e8 gz"
)
LINE_TAPS = LINE.partition(":")[2].upper().replace("Z", "X").split()
LINE_HANDS = [
    "SO EX E9 GA GX GK S9 S8",
    "GO HO EU SU H9 G7 SA SK",
    "EO GU HA HX H7 EA G8 SX",
    "HU HK H8 EK E8 E7 G9 S7",
]
