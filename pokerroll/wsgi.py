import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokerroll.settings")
application = get_wsgi_application()

from accounts.site_key import adopt_shared_key  # noqa: E402 (models load only after the line above)

adopt_shared_key()
connection.close()  # a forking server's workers must not share this connection
