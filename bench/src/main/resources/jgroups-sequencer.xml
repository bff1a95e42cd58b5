<?xml version="1.0" encoding="UTF-8"?>
<!-- Total order on loopback, with the buffers and bundler of JGroups's own TCP stack, and no failure detection. -->
<config xmlns="urn:org:jgroups">
  <TCP bind_addr="127.0.0.1" bind_port="${bench.port}" port_range="0" tcp_nodelay="true" diag.enabled="false"
       buffered_input_stream_size="65536" buffered_output_stream_size="65536"
       bundler_type="pd" bundler.use_single_sender_thread="true" bundler.use_ringbuffer="true"
       bundler.capacity="65536" bundler.drop_when_full="false"/>
  <TCPPING initial_hosts="${bench.members}" port_range="0"/>
  <pbcast.NAKACK2 use_mcast_xmit="false"/>
  <UNICAST3/>
  <pbcast.STABLE max_bytes="4M"/>
  <pbcast.GMS print_local_addr="false" join_timeout="1s"/>
  <UFC max_credits="4M"/>
  <MFC max_credits="4M"/>
  <SEQUENCER/>
  <FRAG2 frag_size="60K"/>
</config>
