"""What players call their columns in English, Portuguese, Spanish, Italian, German and French.

Each name is written without case, accents or spaces. Where two columns have the same role, the
name that comes first here wins.
"""

from enum import Enum, auto

from sessions_log.reading.cells.text import word_set
from sessions_log.reading.roles import MONEY, Role


class Vague(Enum):
    """Names that only the cells below them can explain."""

    WINNINGS = auto()  # the net, or the payout
    RESULT = auto()  # usually the net, but also the payout or the words "won" and "lost"
    LENGTH = auto()  # in hours, minutes or seconds
    TIME = auto()  # a time of day, or a length
    TYPE = auto()  # cash or tournament, live or online, or the game
    NAME = auto()  # of a player or of a tournament
    TOURNAMENT = auto()  # its name, or yes and no
    PLAYERS = auto()  # in the tournament, or at the table
    ENTRIES = auto()  # the field's, or the player's own
    RAKE = auto()  # a fee on top of the buy-in, or just for the record
    STAKE = auto()  # the blinds, or the buy-in
    PLACE = auto()  # the finish, or the venue
    TIPS = auto()  # paid from the stack, and so already out of the cash-out, or an expense
    OUTLAY = auto()  # travel and meals, which the sheet may or may not count
    BEFORE = auto()  # the balance before a session, which stands in where there is no buy-in
    AFTER = auto()
    BB = auto()  # the big blind, or the result in big blinds


Meaning = Role | Vague | None

_NAMES: dict[Role | Vague, str] = {
    Role.DATE: "date data fecha datum startdate datestarted dateplayed playedon playedat "
    "datetime datahora dataehora fechayhora datainicio datadeinicio fechainicio fechadeinicio "
    "datainizio datededebut startdatum spieltag timestamp when day dia giorno tag",
    Role.START: "starttime start started startedat startdatetime timestarted timein clockin "
    "begin inicio horainicio horadeinicio horariodeinicio horainicial horario hora inizio "
    "orainizio oradiinizio startzeit beginn anfang uhrzeit von from arrived "
    "arrival debut heurededebut",
    Role.END: "endtime end ended endedat enddatetime timeended timeout clockout finishtime "
    "stoptime stop fim horafim horadefim horafinal termino horadetermino fin horafin horadefin "
    "fine orafine endzeit ende bis to departed departure heuredefin",
    Role.END_DATE: "enddate dateended datafim datadefim datafinal fechafin fechadefin enddatum "
    "datedefin",
    Role.HOURS: "hours hrs hr h hoursplayed playinghours durationhours durationhrs durationh "
    "lengthhours timehours horas horasjogadas horasjugadas ore oregiocate stunden std heures",
    Role.MINUTES: "minutes mins min minutesplayed playingminutes durationminutes durationmins "
    "durationmin minutos minuti minuten",
    Role.SECONDS: "seconds durationseconds segundos secondi sekunden",
    Vague.LENGTH: "duration length timeplayed playtime playingtime duracao tempo tempodejogo "
    "tempojogado duracion tiempo tiempojugado durata dauer spielzeit spieldauer duree",
    Vague.TIME: "time ora zeit",
    Role.BREAK: "breakminutes breakmins break breaks breaktime pausa pausas pause intervalo",
    Role.TIME_ZONE: "timezone tz fusohorario fuso zonahoraria fusoorario zeitzone",
    Role.KIND: "kind cashtournament cashortournament cashmtt cashtorneio cashoutorneio cashtorneo",
    Role.IS_TOURNAMENT: "istournament",
    Role.LIVE: "liveonline liveoronline onlinelive aovivoonline aovivoouonline onlineaovivo "
    "envivoonline presencialonline online live islive isonline aovivo",
    Vague.TYPE: "type gametype format gameformat mode category variant setting tipo "
    "tipodejogo tipodejuego tipodigioco modalidade modalidad modalita formato categoria variante "
    "modo typ art spielart spieltyp",
    Role.VENUE: "venue location casino room pokerroom cardroom site pokersite platform "
    "network club where local sala clube cassino plataforma rede sitio ubicacion luogo sito "
    "circolo ort spielort anbieter group host app lieu salle",
    Role.GAME: "game games jogo juego gioco spiel jeu",
    Role.STAKES: "stakes blinds sbbb limite limit limits level nivel ciegas bui livello blindes nl",
    Vague.STAKE: "stake einsatz",
    Role.SMALL_BLIND: "smallblind sb ciegapequena piccolobuio",
    Role.BIG_BLIND: "bigblind bbsize ciegagrande grandebuio",
    Vague.BB: "bb",
    Role.HANDS: "hands handsplayed handcount maos maosjogadas manos mani hande haende",
    Role.TOTAL_PAID: "totalpaid totalbuyin totalbuyins buyintotal totalin totalcost "
    "totalinvested totalinvestment totalspent totalpago totalinvestido custototal totalpagado "
    "totalinvertido costetotal costototal totalepagato totaleinvestito gesamteinsatz gesamtkosten "
    "invested investido invertido investito investiert",
    Role.BUY_IN: "buyin buyins bi boughtin in infor moneyin cashin entryfee entry ticketprice "
    "entrada inscricao inscripcion iscrizione ingresso startgeld investment investimento "
    "inversion compra cost custo coste costo spent paid price buy bought "
    "initialbuyin firstbuyin buyininicial cave gasto",
    Role.FEE: "fee fees taxa comision commissione gebuhr gebuehr",
    Vague.RAKE: "rake",
    Role.REBUY_COST: "rebuycost rebuycosts rebuyamount rebuytotal rebuyvalue valorrebuy "
    "valorrebuys custorebuys reentrycost topup topups reloads",
    Role.REBUYS_INCLUDED: "rebuys rebuy rebuycount numrebuys reentries reentry reentradas "
    "reentrada recompras recompra rientri reload additionalbuyins extrabuyins recave recaves",
    Role.ENTRIES_INCLUDED: "bullets balas",
    Vague.ENTRIES: "entries entradas",
    Role.ADD_ON: "addoncost addoncosts addon addons",
    Role.CASH_OUT: "cashout cashouts cashedout totalcashout totalout out outfor moneyout "
    "buyout endingstack endstack finalstack stackfinal saida salida uscita auszahlung retorno "
    "return totalreceived totalrecebido recebido cobrado incasso walkedwith leftwith returned "
    "takeaway sortie cash",
    Role.PRIZE: "totalprize prize prizes prizemoney prizewon payout cashed cashes premio "
    "premios premiacao preisgeld preis",
    Role.BOUNTIES: "bounties bounty bountieswon bountywon bountywinnings bountyprize "
    "recompensas recompensa taglie kopfgeld",
    Role.TICKET: "ticketwon ticketswon ticketganho ticketganado",
    Role.NET: "net netprofit netresult netwin netwinnings netprofitloss netpl netgain "
    "netgainloss resultadoliquido lucroliquido liquido neto resultadoneto beneficioneto "
    "ganancianeta netto risultatonetto nettogewinn profit profitloss profitorloss pl pnl pandl "
    "gainloss plusminus lucro lucroprejuizo ganhoperda beneficio beneficios gananciaperdida "
    "utilidad profitto utile guadagno gewinnverlust guv netearnings nettotal netamount netwon "
    "mycnetwon mycwon benefice",
    Role.GROSS: "grossprofit gross grossresult resultbeforeexpenses resultadobruto lucrobruto "
    "bruto resultadoantesdasdespesas lordo brutto",
    Vague.RESULT: "result results winloss winlose wonlost wl updown outcome resultado "
    "risultato esito ergebnis difference diff diferenca diferencia amount valor importe monto "
    "importo betrag resultat montant",
    Vague.WINNINGS: "winnings winning win wins won earnings earned gain ganho ganhos ganancia "
    "ganancias ganado vincita vincite vinto gewinn gewinne gains",
    Role.LOSS: "loss losses lost perda perdas prejuizo perdida perdidas perdita perdite verlust",
    Role.EXPENSES: "expenses expense tableexpenses costs despesas despesa gastos custos spese "
    "ausgaben spesen kosten frais depenses",
    Vague.TIPS: "tips tip gorjeta gorjetas caixinha propina propinas mancia mance trinkgeld",
    Vague.OUTLAY: "travel transport transportation gas fuel parking taxi uber food meals drinks "
    "hotel lodging transporte viagem alimentacao comida hospedagem estacionamento viaje viaggio "
    "cibo anfahrt essen runningcosts",
    Vague.BEFORE: "startingbalance startbalance openingbalance balancebefore startingbankroll "
    "startbankroll bancainicial saldoinicial saldoiniziale anfangssaldo",
    Vague.AFTER: "endingbalance endbalance closingbalance balanceafter endingbankroll endbankroll "
    "finalbalance bancafinal saldofinal saldofinale endsaldo",
    Role.RAKEBACK: "rakeback rb rakebackbonus bonus bonuses bono",
    Role.STAKING: "stakingnet netstaking tofrombackers",
    Role.TRANSFER: "depositwithdrawal depositwithdraw depositorwithdrawal depositswithdrawals "
    "transfer transfers depositosaque depositoousaque depositosesaques depositossaques "
    "transferencia depositoretiro depositoprelievo einauszahlung einzahlungauszahlung",
    Role.DEPOSIT: "deposit deposits deposito depositos aporte aportes versamento einzahlung",
    Role.WITHDRAWAL: "withdrawal withdrawals withdraw saque saques retirada retiradas retiro "
    "retiros prelievo prelievi abhebung",
    Role.BANKROLL: "bankroll banca runningbankroll currentbankroll bancaatual balance saldo "
    "kontostand bilanz bilancio",
    Role.CURRENCY: "currency accountcurrency currencycode ccy moeda moneda divisa valuta wahrung "
    "waehrung devise",
    Role.RATE: "exchangerate fxrate fx cambio taxadecambio cotacao tipodecambio tassodicambio "
    "wechselkurs kurs",
    Role.RATE_CURRENCY: "ratecurrency homecurrency moedadocambio",
    Role.NAME: "tournamentname eventname mttname nomedotorneio nombredetorneo nombredeltorneo "
    "nometorneo nomedeltorneo turniername event evento",
    Vague.TOURNAMENT: "tournament tourney torneio torneo turnier tournoi",
    Vague.NAME: "name nome nombre member friend guest",
    Role.NUMBER: "tournamentid tournamentnumber tournamentno tourneyid iddotorneio numerodotorneio",
    Role.FIELD: "fieldsize field outof entrants totalplayers totalentries runners participants "
    "inscritos participantes numerodeinscritos iscritti partecipanti teilnehmer totaljugadores "
    "totaljogadores totaldejogadores",
    Vague.PLAYERS: "players jogadores jugadores giocatori joueurs",
    Role.PLACE: "finishposition finishplace finish finished placed placement placing position "
    "pos rank colocacao posicao posicion puesto posizione piazzamento platz platzierung",
    Vague.PLACE: "place posto lugar",
    Role.ITM: "itm inthemoney napremiacao premiado enpremios",
    Role.PLAYER: "player playername playernickname nickname nick who jogador jugador "
    "giocatore spieler person pessoa persona participant participante joueur",
    Role.TAGS: "tags labels etiquetas etichette",
    Role.NOTES: "notes note comments comment remarks memo description notas nota observacoes "
    "observacao obs anotacoes comentarios comentario descricao observaciones commenti notizen "
    "notiz bemerkung bemerkungen kommentar",
    # Worked out from the other columns, or just numbering the rows.
    Role.IGNORE: "id no nr n num number index session sessionid sessionno sessao sesion "
    "sessione roi weekday dayofweek diadasemana wochentag week month year mes ano mese anno monat "
    "jahr winrate",
}

AMOUNTS: frozenset[Meaning] = frozenset({*MONEY, Vague.RESULT, Vague.WINNINGS, Vague.AFTER})

# Each name with its meaning and its rank among the names for that meaning.
MEANINGS = {
    name: (meaning, rank)
    for meaning, names in _NAMES.items()
    for rank, name in enumerate(names.split())
}

# Words that change nothing in a header, as in "Session date" and "Valor do buy-in".
PADDING = word_set(
    "session sessions total amount value my the of number no num poker money cash final "
    "sessao sesion sessione valor importe importo totale numero qtd de do da del della di"
)
DAY_WORDS = word_set("day dia giorno tag when")  # as often a weekday or a count
PLAIN_AMOUNTS = word_set("amount value valor importe importo betrag montant monto")
HOW_MANY = word_set(
    "quantity qty count volume games ofgames numberofgames gamesplayed played tournaments "
    "oftournaments numberoftournaments tournamentsplayed tourneys mtts sngs spins quantidade qtd "
    "qtde qnt jogos partidas torneios qtdtorneios qtddetorneios quantidadedetorneios "
    "nodetorneios ndetorneios numerodetorneios qtdjogos qtddejogos cantidad torneos quantita "
    "tornei anzahl turniere"
)

# The lists below only spare a question: a column of numbers that is in none is asked about.

# Units, as in "Profit (bb)".
NOT_MONEY = word_set("bb bbs bigblinds buyins bi bis k 000s points pts pontos puntos punkte")
# Things that are counted. Beside one of MONEY_WORDS they say nothing: "Tables fee".
COUNTED = word_set(
    "players opponents entrants seats tables hands orbits blinds levels mins minutes hours hrs "
    "days miles km vpip pfr 3bet wtsd id itm roi places percent pct jogadores mesas maos minutos "
    "horas premiados jugadores manos ciegas giocatori tavoli mani bui spieler tische joueurs mains"
)
# Measures only in a header that says nothing else: "Table size", but not "Table time".
MEASURES = COUNTED | word_set(
    "table size seat blind ante level rating score stars mood focus tilt energy sleep quality af "
    "ref points pts rank position ratio odds age distance mileage play game mental avg "
    "mesa nivel humor foco sono pontos posicao idade ciega puntos tavolo livello punti "
    "tisch punkte 1 5 10"
)
MONEY_WORDS = word_set(
    "fee fees charge charges rent cost costs paid pay spent tip tips won win lost loss bonus "
    "jackpot prize profit share cut high top bought buy rebuy taxa custo pago ganho premio lucro "
    "gasto aluguel costo pagado gebuhr"
)
# Money that is not the player's own in that row: a prize pool, a goal, a day's sum.
OTHERS_MONEY = (
    r"\b(?:prize ?pool|gtd|guarantee\w*|garantid\w+|ev|expected|esperad\w|showdown|goal"
    r"|target|meta|m(?:in|ax) (?:buy ?in|cash)|jackpot drop|places paid|paid places"
    r"|(?:starting|initial) (?:stack|chips)|(?:1st|first|top) (?:prize|place)"
    r"|spots|before rake|(?:premi\w+|prize|payout) total"
    r"|(?:daily|weekly|monthly) (?:profit|net|result|total)"
    r"|(?:lucro|resultado) (?:diario|mensal|d[oa] (?:dia|semana|mes)))\b"
)
