# A hardware gate for GitLab CI, in four shards. Include it in .gitlab-ci.yml. It needs runners
# that have a GPU, ROCm and hip-conform, and that carry their architecture as a tag.
variables:
  ARCH: gfx90a
  # To accept failures of your own, add --expect ci/known-failures.jsonc.
  EXPECT: --expect auto

hip-conform-shard:
  stage: test
  tags: [$ARCH]
  parallel: 4
  script:
    # Only the merged report has the verdict, so a shard succeeds if it wrote its report.
    - >-
      hip-conform --target gpu --arch "$ARCH" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --report "shard-$CI_NODE_INDEX.json" || test -f "shard-$CI_NODE_INDEX.json"
  artifacts:
    paths: [shard-*.json]
    expire_in: 1 day

hip-conform:
  stage: test
  tags: [$ARCH]
  needs: [hip-conform-shard]
  script:
    - hip-conform merge shard-*.json $EXPECT --report report.json
  after_script:
    - hip-conform render report.json $EXPECT --html report.html --junit junit.xml
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: junit.xml
