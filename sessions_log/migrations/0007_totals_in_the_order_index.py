from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sessions_log", "0006_order_within_a_day"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="session",
            name="session_in_order",
        ),
        migrations.AddIndex(
            model_name="session",
            index=models.Index(
                fields=[
                    "owner",
                    "deleted",
                    "position",
                    "sequence",
                    "change",
                    "home_net",
                    "began",
                    "seconds",
                    "state",
                ],
                name="session_in_order",
            ),
        ),
    ]
