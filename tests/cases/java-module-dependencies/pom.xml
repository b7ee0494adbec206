<project xmlns="http://maven.apache.org/POM/4.0.0">
  <artifactId>parent</artifactId>
</project>
