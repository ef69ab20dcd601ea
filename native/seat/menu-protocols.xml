<?xml version="1.0" encoding="UTF-8"?>
<!-- Version 1 of the two protocols by which an app says where on the session bus a window's menu is. -->
<protocol name="menus">
  <interface name="gtk_shell1" version="1">
    <event name="capabilities"><arg name="bits" type="uint"/></event>
    <request name="get_gtk_surface">
      <arg name="id" type="new_id" interface="gtk_surface1"/>
      <arg name="surface" type="object" interface="wl_surface"/>
    </request>
    <request name="set_startup_id"><arg name="id" type="string" allow-null="true"/></request>
    <request name="system_bell"><arg name="surface" type="object" interface="gtk_surface1" allow-null="true"/></request>
  </interface>
  <interface name="gtk_surface1" version="1">
    <request name="set_dbus_properties">
      <arg name="app_id" type="string" allow-null="true"/>
      <arg name="app_menu" type="string" allow-null="true"/>
      <arg name="menu_bar" type="string" allow-null="true"/>
      <arg name="window_actions" type="string" allow-null="true"/>
      <arg name="app_actions" type="string" allow-null="true"/>
      <arg name="bus_name" type="string" allow-null="true"/>
    </request>
    <request name="set_modal"/>
    <request name="unset_modal"/>
    <request name="present"><arg name="time" type="uint"/></request>
  </interface>
  <interface name="org_kde_kwin_appmenu_manager" version="1">
    <request name="create">
      <arg name="id" type="new_id" interface="org_kde_kwin_appmenu"/>
      <arg name="surface" type="object" interface="wl_surface"/>
    </request>
  </interface>
  <interface name="org_kde_kwin_appmenu" version="1">
    <request name="set_address"><arg name="bus_name" type="string"/><arg name="path" type="string"/></request>
    <request name="release" type="destructor"/>
  </interface>
</protocol>
