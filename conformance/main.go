// Command conformance compares caplint's model with released Hadoop jars. See docs/conformance.md.
package main

import (
	"cmp"
	"embed"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/oracle"
)

//go:embed pom.xml src
var javaSources embed.FS

func main() {
	tools := &oracle.Tools{Sources: javaSources}
	root := &cobra.Command{
		Use:          "conformance",
		Short:        "Compare caplint with released Hadoop jars",
		SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			tools.Work, err = filepath.Abs(tools.Work)
			return err
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&tools.Work, "work", cmp.Or(os.Getenv("CONFORMANCE_WORK"), "conformance/.work"),
		"directory of build output and kept answers ($CONFORMANCE_WORK)")
	flags.StringVar(&tools.JDK8, "jdk8", os.Getenv("JDK8_HOME"), "home of the JDK for releases before 3.3 ($JDK8_HOME)")
	root.AddCommand(askCommand(tools), runCommand(tools), fullCommand(tools), recordCommand(tools),
		daemonCommand(tools), repeatCommand(tools), throwsCommand(tools), editCommand(tools), convertCommand(tools),
		speedCommand(tools), stateCommand(tools))
	if root.Execute() != nil {
		os.Exit(1)
	}
}
