package oldsched

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/ruleid"
)

// RefuseAccess turns a submission away by a queue's ACL.
func RefuseAccess(r *submission.Attempt, ofQueue string, acl conf.Setting, hadoop string) {
	r.Refuse(refusal.Refusal{
		Code: ruleid.JobACLDenied, Message: fmt.Sprintf("%s may not submit to %s", r.User, ofQueue), Hadoop: hadoop,
		Remedy: fmt.Sprintf("Add %s, or one of the user's groups after a space, to %s.", r.User, acl.Key), Setting: acl,
	})
}

// ByShortName finds a queue by its short name, which is all that these releases take. Of two with one name,
// the one that is finished last wins: a later queue, or an ancestor.
func ByShortName(t *queue.Tree, name string) *queue.Queue {
	var found *queue.Queue
	for _, q := range t.Queues {
		if q.Name == name && (found == nil || !strings.HasPrefix(q.Path, found.Path+".")) {
			found = q
		}
	}
	return found
}

// shortName lets a question name a queue by its path, though a job on early YARN must give the short name.
func shortName(t *queue.Tree, asked string) string {
	for _, q := range t.Queues {
		if q.Path == asked && ByShortName(t, q.Name) == q {
			return q.Name
		}
	}
	return asked
}
