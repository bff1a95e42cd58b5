<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.sintra</groupId>
    <artifactId>sintra-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sintra-examples</artifactId>
  <description>Small complete programs, each run by a test.</description>

  <dependencies>
    <dependency>
      <groupId>org.sintra</groupId>
      <artifactId>sintra-services</artifactId>
    </dependency>
    <dependency>
      <groupId>org.sintra</groupId>
      <artifactId>sintra-cosign</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
