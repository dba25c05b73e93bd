GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
DIR ?= examples/cluster

.PHONY: build demo test lint sarif-test docs catalogue bench browser-test dist arm64-test
.PHONY: conformance conformance-quick conformance-harness conformance-record conformance-throws conformance-engines conformance-ansible

build:
	go build -o bin/ ./cmd/caplint

demo: build
	bin/caplint report $(DIR) --format text

test:
	go test ./...

lint:
	go vet ./...
	go run $(GOLANGCI_LINT) run

# golangci-lint depends on gosec, which ships the SARIF 2.1.0 schema, so make lint has already fetched it.
sarif-test:
	SARIF_SCHEMA=$$(ls "$$(go env GOMODCACHE)"/github.com/securego/gosec/v2@*/report/sarif/testdata/sarif-schema-2.1.0.json | tail -n 1); \
	test -n "$$SARIF_SCHEMA" && export SARIF_SCHEMA && go test -count=1 ./internal/cli -run TestSARIFAgainstSchema

# Rewrites the output that the docs show, and docs/rules.md.
docs:
	go test ./cmd/caplint -run 'TestDocs|TestRuleIndex' -update

# Rewrites internal/release/data from the released jars, but for curated.tsv. Needs JDK 17 and Maven.
KEYGEN := java -cp 'target/classes:target/dependency/*'
catalogue:
	cd tools/keygen && mvn -q -B compile dependency:copy-dependencies && rm -rf target/work/trials && \
	$(KEYGEN) keygen.Catalogue artifacts.txt target/work ../../internal/release/data && \
	$(KEYGEN) keygen.Startup artifacts.txt target/work ../../internal/release/data

# Needs xmllint, a JDK and Maven.
bench:
	CGO_ENABLED=0 go build -o bin/ ./cmd/caplint
	mvn -q -B -f bench/pom.xml dependency:copy-dependencies
	go run ./bench -caplint bin/caplint -jars bench/target/dependency
	go run ./conformance speed --caplint bin/caplint

# Needs Chromium on PATH, or named by CHROMIUM. SHOTS=DIR keeps the screenshots.
browser-test:
	go test -tags browser -count=1 ./internal/cli -run TestReportInBrowser

dist:
	packaging/dist.sh

# Needs qemu-user. The replayed Hadoop answers hold on arm64 too, where Go may fuse multiply and add.
arm64-test:
	GOARCH=arm64 go test -exec qemu-aarch64 ./capacity/... ./conformance/... ./internal/jvm/... ./rules/...

# The conformance targets need Maven and JDK 17, and for releases before 3.3 JDK 8, whose home is JDK8_HOME.
SEED ?= 20261225

conformance:
	go run ./conformance full --seed $(SEED)

conformance-quick:
	go run ./conformance run --hadoop 3.5.0 --count 50

# Checks the harness's own shortcuts.
conformance-harness:
	go run ./conformance repeat
	go run ./conformance daemon

# Rewrites the answers that make test replays.
conformance-record:
	go run ./conformance record --seed 354390 testdata/hadoop
	go run ./conformance state testdata/hadoop

conformance-throws:
	go run ./conformance throws conformance/throws.tsv

# Needs pip too. --record testdata/engines rewrites the answers that make test replays.
conformance-engines:
	go run ./conformance/engines 2.4.8 3.5.10 4.3.0 hive --seed $(SEED)

# Needs ansible-playbook of ansible-core 2.19 on PATH.
conformance-ansible:
	go run ./conformance/ansible --seed $(SEED)
