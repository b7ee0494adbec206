<project><artifactId>clock-new</artifactId></project>
