package cluster

import (
	"regexp"
	"strconv"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"

	"etcdops/internal/member"
)

// The alarms that etcd raises.
const (
	NoSpace = "NOSPACE"
	Corrupt = "CORRUPT"
)

// Alarm is one that a member has raised. It holds for the whole cluster.
type Alarm struct {
	Alarm    string    `json:"alarm" doc:"NOSPACE or CORRUPT."`
	MemberID member.ID `json:"member_id" doc:"The member that it is about."`
}

var alarmText = regexp.MustCompile(`(?:memberID:\s*(\d+)\s+)?alarm:\s*(\w+)`)

// alarmsIn reads a status, which unlike the list of alarms needs no quorum.
func alarmsIn(status *pb.StatusResponse) []Alarm {
	var alarms []Alarm
	for _, text := range status.GetErrors() {
		if match := alarmText.FindStringSubmatch(text); match != nil {
			id, _ := strconv.ParseUint(match[1], 10, 64)
			alarms = append(alarms, Alarm{match[2], member.ID(id)})
		}
	}
	return alarms
}
