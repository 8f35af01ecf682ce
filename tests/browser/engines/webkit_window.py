"""A bare window for WebKitWebDriver to drive. The system's Python runs it, with a data folder.

The driver's own browser is always private, and there the phone app cannot save.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

# Safari has these, and GTK leaves them off.
STORAGE = {"StorageAPI", "StorageAPIEstimate", "FileSystem", "AccessHandle"}

settings = WebKit2.Settings()
features = settings.get_all_features()
for feature in map(features.get, range(features.get_length())):
    if feature.get_identifier() in STORAGE:
        settings.set_feature_enabled(feature, True)
Gtk.Settings.get_default().props.gtk_enable_animations = False

data = WebKit2.WebsiteDataManager(base_data_directory=sys.argv[1], base_cache_directory=sys.argv[1])
context = WebKit2.WebContext(website_data_manager=data)
context.set_preferred_languages(["da"])
context.set_automation_allowed(True)
view = WebKit2.WebView(web_context=context, settings=settings, is_controlled_by_automation=True)
view.load_uri("about:blank")
window = Gtk.Window(child=view)
window.show_all()


def attach(_, session):
    session.set_application_info(WebKit2.ApplicationInfo())
    session.connect("create-web-view", lambda _: view)


context.connect("automation-started", attach)
Gtk.main()
