package option

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

// flagValue collects a flag's text. It never fails, because pflag would quote the value, which may be a secret.
type flagValue struct {
	option *Option
	texts  []string
}

func (f *flagValue) Set(text string) error { f.texts = append(f.texts, text); return nil }
func (f *flagValue) String() string        { return "" }
func (f *flagValue) Type() string          { return f.option.Placeholder }

// Flags is a Set as a command line.
type Flags struct {
	*pflag.FlagSet
	set    *Set
	values []*flagValue
}

// Flags makes a flag of each option. The caller may add its own before it calls Parse.
func (s *Set) Flags(program string) *Flags {
	flags := &Flags{FlagSet: pflag.NewFlagSet(program, pflag.ContinueOnError), set: s}
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
	})
	for _, o := range s.options {
		value := &flagValue{option: o}
		flags.values = append(flags.values, value)
		if flag := flags.VarPF(value, o.Flag(), "", usage(o)); o.Type == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
	return flags
}

func usage(o *Option) string {
	text := strings.ReplaceAll(o.Help, "`", "'") // pflag takes a word in backquotes for the placeholder
	if o.Choices != nil {
		text += " One of: " + strings.Join(o.Choices, ", ") + "."
	}
	if o.DefaultText != "" {
		text += " Default: " + o.DefaultText + "."
	}
	if o.Env != "" {
		text += " Or set " + o.Env + "."
	}
	if o.IsRequired {
		text += " Required."
	}
	return text
}

// Parse reads the command line. Resolve then fills the options.
func (f *Flags) Parse(args []string) error {
	err := f.FlagSet.Parse(args)
	var unknown *pflag.NotExistError
	var syntax *pflag.InvalidSyntaxError
	switch {
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != "", errors.As(err, &syntax):
		return errors.New("flags start with two dashes: see --help")
	case unknown != nil:
		name := unknown.GetSpecifiedName()
		return fmt.Errorf("unknown flag --%s: the nearest known one is --%s", name, f.set.nearest(strings.ReplaceAll(name, "-", "_")).Flag())
	case err == nil && f.NArg() > 0:
		return errors.New("a word on the command line belongs to no flag: give flags alone (a switch as --force or --force=false), or one arguments file alone")
	}
	return err
}

// Resolve fills the options from the parsed flags.
func (f *Flags) Resolve() error {
	for _, value := range f.values {
		if len(value.texts) == 0 {
			continue
		}
		if len(value.texts) > 1 && value.option.Type != "list" {
			return fmt.Errorf("--%s is given twice", value.option.Flag())
		}
		if err := value.option.give(textValue(strings.Join(value.texts, ","))); err != nil {
			return err
		}
	}
	return f.set.resolve()
}
