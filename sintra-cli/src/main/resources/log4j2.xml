<?xml version="1.0" encoding="UTF-8"?>
<!-- One line per event, on standard error. -->
<Configuration>
  <Appenders>
    <Console name="stderr" target="SYSTEM_ERR">
      <PatternLayout charset="UTF-8" alwaysWriteExceptions="false"
                     pattern="sintra: %level{lowerCase=true}: %encode{%m%notEmpty{: %ex{1}{separator()}}}{CRLF}%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.sintra" level="${sys:sintra.log:-warn}"/>
    <!-- The command itself says why its node has stopped. -->
    <Logger name="org.sintra.internal.node.NodeRuntime" level="${sys:sintra.log:-off}"/>
    <Root level="warn">
      <AppenderRef ref="stderr"/>
    </Root>
  </Loggers>
</Configuration>
