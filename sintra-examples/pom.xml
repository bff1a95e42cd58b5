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
    <dependency>
      <!-- So that it is installed for the outside project. -->
      <groupId>org.sintra</groupId>
      <artifactId>sintra-bom</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <properties>
    <skipTests>false</skipTests>
  </properties>

  <build>
    <plugins>
      <plugin>
        <!-- Installs the libraries into a repository under target, and builds and runs src/it/outside against that. -->
        <artifactId>maven-invoker-plugin</artifactId>
        <version>3.10.1</version>
        <configuration>
          <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <goals>
            <goal>compile</goal>
            <goal>exec:exec</goal>
          </goals>
          <timeoutInSeconds>600</timeoutInSeconds>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <skipInstallation>${skipTests}</skipInstallation>
          <skipInvocation>${skipTests}</skipInvocation>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
