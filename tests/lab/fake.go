package lab

import (
	"context"
	"net"
	"strings"
	"time"

	pb "go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

func serve(t T, register func(*grpc.Server), options ...grpc.ServerOption) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	server := grpc.NewServer(options...)
	register(server)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

type fakeMembers struct {
	pb.UnimplementedClusterServer
	members []*pb.Member
}

func (f *fakeMembers) MemberList(context.Context, *pb.MemberListRequest) (*pb.MemberListResponse, error) {
	return &pb.MemberListResponse{Header: &pb.ResponseHeader{ClusterId: 1, MemberId: f.members[0].ID}, Members: f.members}, nil
}

// FakeMembers serves a member list with awkward IDs, which a real etcd derives from a hash and cannot be given.
func FakeMembers(t T, ids ...uint64) string {
	fake := &fakeMembers{}
	for _, id := range ids {
		fake.members = append(fake.members, &pb.Member{ID: id, Name: "member"})
	}
	return serve(t, func(server *grpc.Server) { pb.RegisterClusterServer(server, fake) })
}

// Delaying returns an endpoint that passes each request on to the member, and holds one method's back for a time.
func (m *Member) Delaying(method string, delay time.Duration) string {
	relay := func(_ any, stream grpc.ServerStream) error {
		name, _ := grpc.MethodFromServerStream(stream)
		// Empty keeps every field as unknown, so it carries any message.
		var request, reply emptypb.Empty
		if err := stream.RecvMsg(&request); err != nil {
			return err
		}
		if strings.HasSuffix(name, "/"+method) {
			select {
			case <-time.After(delay):
			case <-stream.Context().Done():
			}
		}
		if err := m.Client.ActiveConnection().Invoke(stream.Context(), name, &request, &reply); err != nil {
			return err
		}
		return stream.SendMsg(&reply)
	}
	return serve(m.cluster.t, func(*grpc.Server) {}, grpc.UnknownServiceHandler(relay))
}
