<?xml version="1.0" encoding="UTF-8"?>
<!-- Click to focus, and no key or menu of its own that could start another program. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops>
    <number>1</number>
  </desktops>
  <theme>
    <animateIconify>no</animateIconify>
  </theme>
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press">
        <action name="Focus"/>
        <action name="Raise"/>
      </mousebind>
    </context>
  </mouse>
</openbox_config>
