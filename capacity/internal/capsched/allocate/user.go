package allocate

import (
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A User is what one user holds in a leaf.
type User struct {
	// name is the one under which settings know the user, and label the one under which people do.
	name, label string
	weight      float32
	maxParallel int
	// runnable counts the user's applications in all queues that max-parallel-apps has let through.
	runnable     *int
	used, amUsed []resource.Resource
	usageRatio   []float32
	// applications counts the runnable ones in this leaf, active those within the AM share, and asking those with requests.
	applications, active, asking int
	// known is set while the leaf lists the user, and sharing while it shares itself out among users such as this one.
	known, sharing bool
}

// A usersState is a leaf's UsersManager. Its slices have one entry for each partition.
type usersState struct {
	users map[string]*User
	// usageRatio is the sum of the users' dominant shares.
	usageRatio []float32
	// activeUsers have requests. activeWeights and activeUsed sum up the users who are sharing.
	activeUsers               int
	activeWeights, allWeights float64
	activeUsed                []resource.Resource
	// countsWaiting is set if the release counts onlyWaiting at all.
	countsWaiting bool
	// onlyWaiting counts the users who have applications and no active one. Hadoop knows only what it counted at countedVersion.
	onlyWaiting, countedWaiting, countedVersion int
	// usersVersion rises with all that makes Hadoop work its limits out again.
	usersVersion int
	limits       [][3]cachedLimit
}

// User returns what the user holds in the leaf.
func (s *Simulation) User(q *QueueState, name string) *User {
	if q.users[name] == nil {
		weight, _ := s.tree.WeightOfUser(q.Queue, name)
		maxParallel, _, _ := UserMaxParallelApps(s.Cluster, name)
		u := s.NewUser(&User{name: name, weight: weight, maxParallel: maxParallel})
		if s.runnable[name] == nil {
			s.runnable[name] = u.runnable
		}
		u.runnable, q.users[name] = s.runnable[name], u
	}
	return q.users[name]
}

// NewUser returns a user with the settings of another, who holds nothing anywhere.
func (s *Simulation) NewUser(like *User) *User {
	n := len(s.Partitions)
	amounts := make([]resource.Resource, 2*n)
	return &User{name: like.name, label: like.name, weight: like.weight, maxParallel: like.maxParallel, runnable: new(int),
		used: amounts[:n], amUsed: amounts[n:], usageRatio: make([]float32, n)}
}

// Rename says what to call a user who has no name.
func (u *User) Rename(name string) { u.label = name }

func (m *usersState) addUser(u *User) {
	if !u.known {
		u.known, m.allWeights = true, m.allWeights+float64(u.weight)
	}
}

// removeUser forgets a user who holds nothing. Hadoop goes on counting such a user as active, but no longer as sharing.
func (m *usersState) removeUser(u *User) {
	u.known, m.allWeights = false, m.allWeights-float64(u.weight)
	m.setSharing(u, false)
}

// countApplications adds to the user's runnable and active applications.
func (m *usersState) countApplications(u *User, runnable, active int) {
	if u.applications > 0 && u.active == 0 {
		m.onlyWaiting--
	}
	u.applications, u.active = u.applications+runnable, u.active+active
	if u.applications > 0 && u.active == 0 {
		m.onlyWaiting++
	}
}

// recountUsers is computeNumActiveUsersWithOnlyPendingApps, which runs whenever a user limit is worked out again.
func (m *usersState) recountUsers() {
	if m.countsWaiting && m.countedVersion != m.usersVersion {
		m.countedVersion, m.countedWaiting = m.usersVersion, m.onlyWaiting
	}
}

// sharers is getNumActiveUsers, among whom the AM share is divided.
func (m *usersState) sharers() int { return m.activeUsers + m.countedWaiting }

// activateUser mirrors UsersManager.activateApplication.
func (s *Simulation) activateUser(app *App) {
	q, u := app.queue, app.user
	if app.counted || u.active == 0 && s.Has(release.WaitingUsersAreInactive) {
		return
	}
	app.counted = true
	u.asking++
	if u.asking == 1 {
		q.activeUsers++
		q.usersVersion++
		q.setSharing(u, true)
	}
}

// deactivateUser mirrors UsersManager.deactivateApplication.
func (s *Simulation) deactivateUser(app *App) {
	q, u := app.queue, app.user
	if !app.counted {
		return
	}
	app.counted = false
	u.asking--
	if u.asking == 0 {
		q.activeUsers--
		q.usersVersion++
		q.setSharing(u, false)
	}
}

func (m *usersState) setSharing(u *User, sharing bool) {
	if u.sharing == sharing {
		return
	}
	sign := int64(-1)
	if sharing {
		sign = 1
	}
	u.sharing = sharing
	m.activeWeights += float64(sign) * float64(u.weight)
	for p, used := range u.used {
		m.activeUsed[p] = resource.Add(m.activeUsed[p], resource.Times(used, sign))
	}
}

// chargeUser mirrors UsersManager.updateUserResourceUsage.
func (s *Simulation) chargeUser(q *QueueState, u *User, p int, amount resource.Resource) {
	u.used[p] = resource.Add(u.used[p], amount)
	if u.sharing {
		q.activeUsed[p] = resource.Add(q.activeUsed[p], amount)
	}
	ratio := s.calc.Ratio(u.used[p], s.total(p))
	q.usageRatio[p] += ratio - u.usageRatio[p]
	u.usageRatio[p] = ratio
	q.usersVersion++
}
