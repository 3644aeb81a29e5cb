package member

import (
	"cmp"
	"fmt"
	"strings"
)

// Quorum is the number of voters that must be up.
func Quorum(voters int) int { return voters/2 + 1 }

// Faults tells for each unhealthy member why it is so. A member that is not in it is healthy.
type Faults map[ID]error

// Healthy returns the members with no fault.
func (f Faults) Healthy(members List) List {
	return members.Where(func(m Member) bool { return f[m.ID] == nil })
}

// CanLose is how many more of the voters among members may fail. It is negative without quorum.
func (f Faults) CanLose(members List) int {
	voters := members.Voters()
	return len(f.Healthy(voters)) - Quorum(len(voters))
}

// Explain names the unhealthy ones among members, each with its fault.
func (f Faults) Explain(members List) string {
	var texts []string
	for _, m := range members {
		if fault := f[m.ID]; fault != nil {
			texts = append(texts, fmt.Sprintf("%s is unhealthy: %v", m, fault))
		}
	}
	return strings.Join(texts, "; ")
}

// CheckRemoval refuses to remove the last voter and, unless forced, to leave too few healthy ones.
func CheckRemoval(members, leaving List, faults Faults, force bool) error {
	if len(leaving.Voters()) == 0 {
		return nil
	}
	rest := members.Without(leaving...).Voters()
	if len(rest) == 0 {
		return fmt.Errorf("refusing to remove %s: the last voter can never be removed", leaving)
	}
	if faults.CanLose(rest) < 0 && !force {
		return fmt.Errorf("refusing to remove %s: %d of the %d voters that would remain are healthy, and quorum needs %d. %s. Repair or remove the unhealthy members first, or use force if they are only out of this host's reach",
			leaving, len(faults.Healthy(rest)), len(rest), Quorum(len(rest)), faults.Explain(rest))
	}
	return nil
}

// CheckStop refuses to take a voter away for a while unless the others hold quorum.
// A cluster's only voter may stop, since nothing else is possible.
func CheckStop(members List, m Member, faults Faults) error {
	voters := members.Voters()
	if rest := faults.Healthy(voters.Without(m)); !m.Learner && len(voters) > 1 && len(rest) < Quorum(len(voters)) {
		return fmt.Errorf("refusing to stop %s: quorum needs %d of the %d voters, and %d others are healthy. %s", m, Quorum(len(voters)), len(voters), len(rest),
			cmp.Or(faults.Explain(voters.Without(m)), "Add a third member first"))
	}
	return nil
}
