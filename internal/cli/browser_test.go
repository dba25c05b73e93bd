//go:build browser

package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"caplint/internal/conftest"
)

// inspect runs inside the report, and sends what it sees to the frame around it.
const inspect = `<script>addEventListener("load", () => {
  const shown = () => [...document.querySelectorAll(".tree .row")].filter((row) => row.checkVisibility()).length;
  const seen = {
    Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    Requests: performance.getEntriesByType("resource").length +
			document.querySelectorAll("[src], [href]:not([href^='#'], [href^='data:'])").length,
    Dark: getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 64,
    Injected: document.querySelectorAll("img, marquee").length, Rows: shown(),
  };
  const filter = document.getElementById("filter"), type = (text) => { filter.value = text; filter.dispatchEvent(new Event("input")); };
  type(%q);
  seen.Filtered = shown();
  type("");
  seen.Restored = shown();
  parent.postMessage(JSON.stringify(seen), "*");
});</script>`

const frame = `<body style="margin:0"><script>onmessage = (e) => document.title = e.data</script>
<iframe src="report.html" style="border:0;width:%dpx;height:100vh"></iframe>`

type seenInBrowser struct {
	Overflow, Requests, Injected, Rows, Filtered, Restored int
	Dark                                                   bool
}

func TestReportInBrowser(t *testing.T) {
	big, markup := t.TempDir(), t.TempDir()
	if err := conftest.WriteBig(big, 1000, 0); err != nil {
		t.Fatal(err)
	}
	writeFile(t, filepath.Join(markup, "capacity-scheduler.xml"), conftest.XML(
		`yarn.scheduler.capacity.root.queues="><img src=x>,<marquee>`, "yarn.scheduler.capacity.root.<marquee>.capacity=</pre><img src=x>"))
	for _, c := range []struct {
		name, dir, filter string
		width             int
		want              seenInBrowser
	}{
		{"desktop", "../../examples/cluster", "adhoc", 1200, seenInBrowser{Rows: 8, Filtered: 3, Restored: 8}},
		{"phone-dark", "../../examples/cluster", "prod", 360, seenInBrowser{Rows: 8, Filtered: 4, Restored: 8, Dark: true}},
		{"thousand-dark", big, "q999", 1200, seenInBrowser{Rows: 11, Filtered: 4, Restored: 11, Dark: true}},
		{"thousand-phone", big, "q999", 360, seenInBrowser{Rows: 11, Filtered: 4, Restored: 11}},
		{"markup", markup, "marquee", 360, seenInBrowser{Rows: 3, Filtered: 2, Restored: 3}},
	} {
		t.Run(c.name, func(t *testing.T) {
			var page, stderr bytes.Buffer
			if Run([]string{"report", c.dir, "--nodes", "8"}, nil, &page, &stderr) == exitFailed {
				t.Fatal(&stderr)
			}
			dir := t.TempDir()
			writeFile(t, filepath.Join(dir, "report.html"), page.String()+fmt.Sprintf(inspect, c.filter))
			writeFile(t, filepath.Join(dir, "frame.html"), fmt.Sprintf(frame, c.width))
			if got := openInBrowser(t, dir, c.name, c.width, c.want.Dark); got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func openInBrowser(t *testing.T, dir, name string, width int, dark bool) (seen seenInBrowser) {
	t.Helper()
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--hide-scrollbars", "--virtual-time-budget=5000", "--dump-dom",
		"--user-data-dir=" + filepath.Join(dir, "profile"), fmt.Sprintf("--window-size=%d,1700", width),
		"--screenshot=" + filepath.Join(cmp.Or(os.Getenv("SHOTS"), dir), name+".png")}
	if dark {
		args = append(args, "--blink-settings=preferredColorScheme=0", "--force-dark-mode")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it.
	}
	chromium := cmp.Or(os.Getenv("CHROMIUM"), "chromium")
	dom, err := exec.Command(chromium, append(args, "file://"+filepath.Join(dir, "frame.html"))...).Output()
	title := regexp.MustCompile(`<title>(.*)</title>`).FindSubmatch(dom)
	if err != nil || title == nil {
		t.Fatalf("Chromium gave no answer: %v", err)
	}
	if err := json.Unmarshal([]byte(html.UnescapeString(string(title[1]))), &seen); err != nil {
		t.Fatal(err)
	}
	return seen
}
