<?php
// Installs WordPress in ./site and publishes the articles that come as JSON on standard input.
const WP_INSTALLING = true;
define('ABSPATH', getcwd() . '/site/');
function wp_new_blog_notification() {} // would send mail
require ABSPATH . 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('A generated blog', 'writer', 'writer@example.org', true);
update_option('show_avatars', false);
$wp_rewrite->set_permalink_structure('/%postname%/');
delete_option('rewrite_rules');
kses_remove_filters();

foreach (json_decode(stream_get_contents(STDIN)) as $number => $article) {
    $post = wp_insert_post([
        'post_status' => 'publish', 'post_author' => 1, 'post_date' => date('Y-m-d', 1500000000 + 86400 * $number),
        'post_name' => $article->Name, 'post_title' => $article->Title, 'post_content' => $article->Body, 'tags_input' => $article->Topic,
    ]);
    foreach ($article->Comments ?? [] as $text) {
        wp_insert_comment(['comment_post_ID' => $post, 'comment_author' => 'A reader', 'comment_content' => $text]);
    }
}
