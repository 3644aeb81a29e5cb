package module

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"golang.org/x/term"

	"etcdops/internal/version"
)

// fromFlags serves a person, or with --json a script.
func (c *call) fromFlags(ctx context.Context, args []string) int {
	name := c.definition.Name
	flags := c.options.Flags(name)
	flags.BoolVar(&c.task.Check, "check", false, "Say what would change or be refused, and write nothing.")
	flags.BoolVar(&c.wantsDiff, "diff", false, "With --json, add the state before and after.")
	asJSON := flags.Bool("json", false, "Print the result as one JSON object.")
	wantsVersion := flags.Bool("version", false, "Print the version.")
	wantsHelp := flags.BoolP("help", "h", false, "Print this text.")

	err := flags.Parse(args)
	switch {
	case err != nil:
		*asJSON = slices.Contains(args, "--json") // parsing may have stopped before it
	case *wantsHelp:
		fmt.Fprintf(c.streams.Out, "%s: %s.\n\nUsage:\n  %[1]s [flags]\n  %[1]s FILE     Ansible's JSON arguments; - is standard input\n\n%[3]s\n\nFlags:\n%s",
			name, c.definition.Summary, strings.Join(c.definition.Description, "\n\n"),
			strings.ReplaceAll(flags.FlagUsagesWrapped(110), "[=true]", "       "))
		return 0
	case *wantsVersion:
		fmt.Fprintf(c.streams.Out, "%s (etcdops) %s\n", name, version.Number)
		return 0
	default:
		err = flags.Resolve()
	}
	var result any
	if err == nil {
		if file, ok := c.streams.Err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			c.task.Terminal = file
		}
		result, err = c.execute(ctx)
	}
	if *asJSON {
		return c.printJSON(c.envelope(result, err), err)
	}
	c.printForPerson(result, err)
	return exitStatus(err)
}

func (c *call) printForPerson(result any, err error) {
	if tabular, ok := result.(Tabular); ok && isPresent(result) {
		if rows := tabular.Table(); len(rows) > 1 {
			table := tabwriter.NewWriter(c.streams.Out, 0, 0, 2, ' ', 0)
			for _, row := range rows {
				for i := range row {
					row[i] = cell(row[i])
				}
				fmt.Fprintln(table, strings.Join(row, "\t"))
			}
			_ = table.Flush()
		}
	}
	report := c.task.Report()
	for _, warning := range report.Warnings {
		fmt.Fprintln(c.streams.Err, "warning:", warning)
	}
	if err != nil {
		fmt.Fprintln(c.streams.Err, "error:", message(err))
	} else if report.Message != "" {
		fmt.Fprintln(c.streams.Out, report.Message)
	}
}

// cell keeps a file's or a member's name from moving the cursor or forging a row.
func cell(text string) string {
	if text == "" {
		return "-"
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
