<?php
// The site answers at whichever port the benchmark's server has this time.
define('WP_HOME', 'http://' . ($_SERVER['HTTP_HOST'] ?? 'localhost'));
define('WP_SITEURL', WP_HOME);
define('DB_HOST', 'localhost:' . realpath(__DIR__ . '/..') . '/socket');
define('DB_NAME', 'test');
define('DB_USER', 'bench');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'bench_';
require_once __DIR__ . '/wp-settings.php';
