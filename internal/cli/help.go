package cli

// Paragraphs that several commands' help shares.
const (
	boardHelp = `A BOARD is HEIGHTxWIDTH_MINES, as in 20x10_70, or one of the contest's presets:
1 (9x9_10), 2 (16x16_40), 3 (16x30_99) or 4 (24x30_180).`

	anyBoardHelp = boardHelp + `
noguess:BOARD has only layouts that need no guess. file:PATH is a layout file, or a
folder with one for each game, under --start none unless you give another.`

	solverHelp = `A SOLVER is NAME or NAME:key=value,key=value, with an optional LABEL= in front.
'sweeplab solvers' lists the names and their parameters. It may also be a program
of your own, which runs with your rights: 'exec:python3 bot.py' or java:CLASS[@PATH].`
)
