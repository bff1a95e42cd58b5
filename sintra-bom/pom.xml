<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose choice of other libraries' versions would come with it. -->
  <groupId>org.sintra</groupId>
  <artifactId>sintra-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of SINTRA's libraries.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-crypto</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-channels</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-services</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-cosign</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.sintra</groupId>
        <artifactId>sintra-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <!-- So that spotless:apply works from the top folder. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
