module outside {
    requires org.sintra.channels;
}
