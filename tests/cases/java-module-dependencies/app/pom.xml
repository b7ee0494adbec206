<project xmlns="http://maven.apache.org/POM/4.0.0">
  <artifactId>app</artifactId>
  <dependencies>
    <dependency><artifactId>clock-new</artifactId></dependency>
  </dependencies>
</project>
