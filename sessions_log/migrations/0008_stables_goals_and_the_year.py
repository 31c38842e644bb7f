import uuid
from decimal import Decimal

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sessions_log", "0007_totals_in_the_order_index"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="BackerLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("backer", models.CharField(blank=True, max_length=200)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_day", models.DateField(blank=True, null=True)),
                ("revoked", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Chop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("date", models.DateField()),
                ("amount", models.BigIntegerField(default=0)),
                ("player_share", models.DecimalField(decimal_places=4, max_digits=7)),
                ("players_part", models.BigIntegerField(default=0)),
                ("rakeback", models.BigIntegerField(default=0)),
            ],
            options={
                "ordering": ["date", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Goals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hours", models.PositiveIntegerField(blank=True, null=True)),
                ("sessions", models.PositiveIntegerField(blank=True, null=True)),
                ("tournaments", models.PositiveIntegerField(blank=True, null=True)),
                ("session_stop_loss", models.BigIntegerField(blank=True, null=True)),
                ("day_stop_loss", models.BigIntegerField(blank=True, null=True)),
                ("month_loss_limit", models.BigIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Stable",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uuid", models.UUIDField(default=uuid.uuid4)),
                ("name", models.CharField(max_length=100)),
                ("currency", models.CharField(max_length=8)),
                (
                    "player_share",
                    models.DecimalField(decimal_places=4, default=Decimal("50"), max_digits=7),
                ),
                ("opening_makeup", models.BigIntegerField(default=0)),
                ("start", models.DateField()),
                ("end", models.DateField(blank=True, null=True)),
                ("shares_rakeback", models.BooleanField(default=True)),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
            },
        ),
        migrations.RemoveConstraint(
            model_name="movement",
            name="movement_direction",
        ),
        migrations.AddField(
            model_name="movement",
            name="category",
            field=models.CharField(
                blank=True,
                choices=[
                    ("travel", "Travel"),
                    ("lodging", "Lodging"),
                    ("food", "Food"),
                    ("tips", "Tips"),
                    ("study", "Study"),
                    ("other", "Other"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="movement",
            name="tag_lines",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="session",
            name="category",
            field=models.CharField(
                blank=True,
                choices=[
                    ("travel", "Travel"),
                    ("lodging", "Lodging"),
                    ("food", "Food"),
                    ("tips", "Tips"),
                    ("study", "Study"),
                    ("other", "Other"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="session",
            name="withheld",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="movement",
            name="kind",
            field=models.CharField(
                choices=[
                    ("deposit", "Deposit"),
                    ("withdrawal", "Withdrawal"),
                    ("bonus", "Rakeback or bonus"),
                    ("expense", "Expense"),
                    ("correction", "Balance correction"),
                    ("move", "Move between wallets"),
                    ("ticket", "Gain or loss on a ticket"),
                    ("jackpot", "Jackpot or promotion"),
                    ("chop", "Chop"),
                    ("income", "Income from a stable"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="session",
            constraint=models.CheckConstraint(
                condition=models.Q(("withheld__gte", 0)), name="session_withheld"
            ),
        ),
        migrations.AddField(
            model_name="backerlink",
            name="owner",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="chop",
            name="deleted",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                to="sessions_log.deletion",
            ),
        ),
        migrations.AddField(
            model_name="chop",
            name="owner",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="movement",
            name="chop",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="movements",
                to="sessions_log.chop",
            ),
        ),
        migrations.AddIndex(
            model_name="movement",
            index=models.Index(
                condition=models.Q(("chop__isnull", False)), fields=["chop"], name="movement_chop"
            ),
        ),
        migrations.AddConstraint(
            model_name="movement",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        models.Q(("to_amount", 0), ("to_wallet", None)),
                        ("amount__gt", 0),
                        ("kind__in", ["deposit", "bonus", "jackpot", "income"]),
                    ),
                    models.Q(
                        models.Q(("to_amount", 0), ("to_wallet", None)),
                        ("amount__lt", 0),
                        ("kind__in", ["withdrawal", "expense", "chop"]),
                    ),
                    models.Q(
                        models.Q(("to_amount", 0), ("to_wallet", None)),
                        ("kind__in", ["correction", "ticket"]),
                    ),
                    models.Q(
                        ("amount__lt", 0),
                        ("kind", "move"),
                        ("to_amount__gt", 0),
                        ("to_wallet__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="movement_direction",
            ),
        ),
        migrations.AddField(
            model_name="goals",
            name="owner",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="stable",
            name="owner",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="chop",
            name="stable",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="chops",
                to="sessions_log.stable",
            ),
        ),
        migrations.AddField(
            model_name="backerlink",
            name="stable",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="sessions_log.stable",
            ),
        ),
        migrations.AddField(
            model_name="wallet",
            name="stable",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="wallets",
                to="sessions_log.stable",
            ),
        ),
        migrations.AddConstraint(
            model_name="goals",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("day_stop_loss__gt", 0),
                    ("hours__gt", 0),
                    ("month_loss_limit__gt", 0),
                    ("session_stop_loss__gt", 0),
                    ("sessions__gt", 0),
                    ("tournaments__gt", 0),
                ),
                name="goals_above_zero",
            ),
        ),
        migrations.AddConstraint(
            model_name="stable",
            constraint=models.UniqueConstraint(fields=("owner", "uuid"), name="stable_address"),
        ),
        migrations.AddConstraint(
            model_name="stable",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player_share__gte", 0), ("player_share__lte", 100), ("opening_makeup__gte", 0)
                ),
                name="stable_terms",
            ),
        ),
        migrations.AddConstraint(
            model_name="stable",
            constraint=models.CheckConstraint(
                condition=models.Q(("end__gte", models.F("start"))), name="stable_dates"
            ),
        ),
        migrations.AddConstraint(
            model_name="chop",
            constraint=models.UniqueConstraint(fields=("owner", "uuid"), name="chop_address"),
        ),
        migrations.AddConstraint(
            model_name="chop",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("player_share__gte", 0),
                    ("player_share__lte", 100),
                    ("players_part__gte", 0),
                    ("players_part__lte", models.F("amount")),
                ),
                name="chop_parts",
            ),
        ),
        migrations.AddConstraint(
            model_name="chop",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("rakeback__gte", 0), models.Q(("amount", 0), ("rakeback", 0), _negated=True)
                ),
                name="chop_something",
            ),
        ),
        migrations.AddConstraint(
            model_name="backerlink",
            constraint=models.UniqueConstraint(fields=("owner", "uuid"), name="backerlink_address"),
        ),
        migrations.AddConstraint(
            model_name="backerlink",
            constraint=models.CheckConstraint(
                condition=models.Q(("stable", None), ("backer", ""), _connector="XOR"),
                name="backerlink_one_scope",
            ),
        ),
    ]
