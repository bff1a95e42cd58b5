<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.sintra</groupId>
    <artifactId>sintra-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sintra-testkit</artifactId>
  <description>A deterministic simulator that runs whole groups from one seed.</description>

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
      <groupId>org.sintra</groupId>
      <artifactId>sintra-crypto</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Fuzzes one target in place of the tests. The root pom has the other half of this profile. -->
      <id>fuzz</id>
      <activation>
        <property>
          <name>fuzz</name>
        </property>
      </activation>
      <properties>
        <fuzz.time>1m</fuzz.time>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <skipTests>false</skipTests>
              <test>Fuzzer</test>
              <workingDirectory>${project.build.directory}/fuzz/${fuzz}</workingDirectory>
              <environmentVariables>
                <JAZZER_FUZZ>1</JAZZER_FUZZ>
              </environmentVariables>
              <systemPropertyVariables>
                <jazzer.max_duration>${fuzz.time}</jazzer.max_duration>
                <jazzer.instrument>org.sintra.**,org.tomlj.**</jazzer.instrument>
                <!-- Jazzer limits the time for each input; JUnit would limit that of the whole run. -->
                <junit.jupiter.execution.timeout.mode>disabled</junit.jupiter.execution.timeout.mode>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
