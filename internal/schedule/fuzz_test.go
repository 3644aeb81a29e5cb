package schedule

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"etcdops/internal/systemd"
)

func FuzzSchedules(f *testing.F) {
	for _, text := range []string{"*/15 0-6,22 1 jan-MAR Fri-Sun", "@daily", "Mon *-*-* 03:00 UTC", "5/10 * * * 7", "hourly\nExecStart=x"} {
		f.Add(text)
	}
	const list = `(\*|\d\d(,\d\d)*)`
	fromCron := regexp.MustCompile(`^([A-Z][a-z]{2}(,[A-Z][a-z]{2})* )?\*-` + list + "-" + list + " " + list + ":" + list + ":00$")
	f.Fuzz(func(t *testing.T, text string) {
		calendars, err := Calendars(text)
		require.NotEqual(t, err == nil, len(calendars) == 0)
		for _, calendar := range calendars {
			require.NoError(t, systemd.CheckText(calendar), "it stays one line of a unit")
			require.False(t, strings.ContainsAny(calendar, `%\`))
			if len(strings.Fields(text)) == 5 {
				require.Regexp(t, fromCron, calendar)
			}
		}
	})
}
