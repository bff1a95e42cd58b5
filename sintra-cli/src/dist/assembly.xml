<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>dist</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>src/dist/bin/sintra</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${sintra.jar}</source>
      <outputDirectory>lib</outputDirectory>
      <destName>sintra.jar</destName>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/sintra.bash</source>
      <outputDirectory>completion</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <!-- By their endings, so that no keys get in that were dealt there. -->
      <includes>
        <include>README.md</include>
        <include>docs/*</include>
        <include>config/*.toml</include>
        <include>config/sites/*.toml</include>
        <include>config/deploy/*</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
