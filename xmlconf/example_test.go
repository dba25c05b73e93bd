package xmlconf_test

import (
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"

	"caplint/xmlconf"
)

func ExampleParse() {
	d := xmlconf.Parse("yarn-site.xml", []byte(`<configuration>
  <property>
    <name>yarn.nodemanager.resource.memory-mb</name>
    <value>8192</value>
  </property>
</configuration>`), xmlconf.Options{})
	for _, p := range d.Properties {
		at := p.ValueSpan.Position()
		fmt.Printf("%s:%d:%d: %s = %s\n", at.File, at.Line, at.Column, p.Name, p.Value)
	}
	// Output:
	// yarn-site.xml:4:12: yarn.nodemanager.resource.memory-mb = 8192
}

// Parse opens no file itself: Open decides what an include may read.
func ExampleParse_includes() {
	dir := fstest.MapFS{"acls.xml": {Data: xmlconf.NewFile(xmlconf.Pair{Name: "yarn.acl.enable", Value: "true"})}}
	d := xmlconf.Parse("yarn-site.xml", []byte(`<configuration xmlns:xi="http://www.w3.org/2001/XInclude">
  <xi:include href="acls.xml"/>
</configuration>`), xmlconf.Options{Open: func(path string) ([]byte, error) { return fs.ReadFile(dir, path) }})
	for _, p := range d.Properties {
		fmt.Println(p.Name, "is set in", p.Span.Position().File)
	}
	// Output:
	// yarn.acl.enable is set in acls.xml
}

func ExampleDocument_Failure() {
	d := xmlconf.Parse("yarn-site.xml", []byte("<configuration>\n  <property>\n</configuration>"), xmlconf.Options{})
	if problem := d.Failure(); problem != nil {
		fmt.Printf("line %d: %s\n", problem.Span.Position().Line, problem.Message)
		fmt.Println("Hadoop says:", problem.Hadoop)
	}
	// Output:
	// line 3: </configuration> does not close <property> of line 2
	// Hadoop says: Unexpected close tag </configuration>; expected </property>.
}

// Edits keep the file's comments and layout.
func ExampleSource_Apply() {
	d := xmlconf.Parse("mapred-site.xml", []byte(`<configuration>
  <!-- Sized for the nightly job. -->
  <property><name>mapreduce.map.memory.mb</name><value>1024</value></property>
</configuration>`), xmlconf.Options{})
	set, err := d.Properties[0].SetValue("2048")
	if err != nil {
		log.Fatal(err)
	}
	add, err := d.Append(xmlconf.Pair{Name: "mapreduce.map.java.opts", Value: "-Xmx1638m"})
	if err != nil {
		log.Fatal(err)
	}
	data, err := d.Source.Apply([]xmlconf.Edit{set, add})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output:
	// <configuration>
	//   <!-- Sized for the nightly job. -->
	//   <property><name>mapreduce.map.memory.mb</name><value>2048</value></property>
	//   <property><name>mapreduce.map.java.opts</name><value>-Xmx1638m</value></property>
	// </configuration>
}
